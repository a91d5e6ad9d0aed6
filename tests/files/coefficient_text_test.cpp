#include "files/coefficients.h"
#include "files/support.h"

namespace bandwright::internal {
namespace {

constexpr std::string_view kRewExport =
    "* Impulse Response data saved by REW\n"
    "* IR is not normalised\n"
    "0.75 // Peak value before normalisation\n"
    "1 // Peak index\n"
    "3 // Response length\n"
    "2.0833333333333333E-5 // Sample interval (seconds)\n"
    "-2.0833333333333333E-5 // Start time (seconds)\n"
    "* Data start\n"
    "0.25\n0.75\n-0.125\n";

class CoefficientText : public InFolder {
 protected:
  Coefficients read(std::string_view text) { return read_coefficients(put("taps.txt", text), {}); }

  Fir taps_of(std::string_view text) {
    Coefficients filter{.channels = std::vector<Fir>(1)};
    EXPECT_EQ(error_of([&] { filter = read(text); }), "no error") << text;
    EXPECT_EQ(filter.channels.size(), 1) << text;
    return filter.channels[0];
  }

  void expect_same_taps(std::initializer_list<std::string_view> texts) {
    for (const std::string_view text : texts) EXPECT_EQ(taps_of(text), (Fir{0.25, 1, -0.125})) << text;
  }

  void expect_error(std::string_view text, int line, const std::string& cause) {
    EXPECT_THAT(error_of([&] { read(text); }),
                AllOf(HasSubstr("taps.txt, line " + std::to_string(line) + ": "), HasSubstr(cause)))
        << text;
  }
};

TEST_F(CoefficientText, TakesAnySeparatorAndLineEnd) {
  expect_same_taps({"0.25\n1\n-0.125\n", "0.25\r\n1\r\n-0.125", "0.25\r1\r-0.125\r",
                    "\n  0.25 \n\n\t1\n-0.125\n\n\x1A", "0.25 1\n-0.125", "0.25\t1\t-0.125", "0.25,1,-0.125",
                    "0.25, 1,\n-0.125,", "0.25;1;-0.125;", R"("0.25","1","-0.125")", "0.25,,\n1,,\n-0.125,,",
                    "h = [0.25, 1,\n -0.125];", "float h[3] = {\n0.25f, 1.0f, -0.125f\n};"});
}

TEST_F(CoefficientText, TakesUnicode) {
  expect_same_taps({"\uFEFF0.25\n1\n-0.125", "0.25\u00A01\n\u22120.125", "Caf\xE9\n0.25\n1\n-0.125"});
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char character : std::string_view("0.25\r\n1\r\n-0.125\r\n")) {
    little += {character, '\0'};
    big += {'\0', character};
  }
  expect_same_taps({little, big});
}

TEST_F(CoefficientText, SkipsCommentsAndTitles) {
  expect_same_taps({"# 1\n* 2\n; 3\n// 4\n% 5\n0.25\n1\n# 6\n-0.125",
                    "0.25 # one\n1 // peak value\n-0.125 ; three", "Woofer, 48000 Hz\n0.25\n1\n-0.125",
                    "2-way woofer\nRate = 48000\n\n0.25\n1\n-0.125", "3 taps\n0.25\n1\n-0.125",
                    "FORMAT: text\n0.25\n1\n-0.125", "Infrasonic\n-----\n0.25\n1\n-0.125"});
}

TEST_F(CoefficientText, RoundsLongDecimalsCorrectly) {
  EXPECT_THAT(taps_of("0.1000000000000000055511151231257827021182\n-0.000000000000000000307923290060174\n"
                      "+2.5E-1\n.5\n5.\n1e-400"),
              ElementsAre(0.1, -3.07923290060174e-19, 0.25, 0.5, 5, 0));
}

TEST_F(CoefficientText, TakesDecimalCommasWhereTheyAreClear) {
  expect_same_taps({"0,25\n1\n-0,125", "0,25;1,0;-0,125", "0,25 1 -0,125", "2,5E-1\n1,0\n-1,25E-1",
                    "0,25, 1,0, -0,125", R"("0,25","1","-0,125")"});
  EXPECT_THAT(taps_of("1,0\n0,5\n0,25"), ElementsAre(1, 0.5, 0.25));
  EXPECT_THAT(taps_of("1,5;2,5"), ElementsAre(1.5, 2.5));
}

TEST_F(CoefficientText, TakesListsOfIntegers) {
  EXPECT_THAT(taps_of("1,2,1"), ElementsAre(1, 2, 1));
  EXPECT_THAT(taps_of("1,0,0,0"), ElementsAre(1, 0, 0, 0));
  EXPECT_THAT(taps_of("1,-2\n3,4"), ElementsAre(1, -2, 3, 4));
  EXPECT_THAT(taps_of("0.5,0.25\n0,0"), ElementsAre(0.5, 0.25, 0, 0));
}

TEST_F(CoefficientText, RefusesToGuessAtCommas) {
  expect_error("1,5\n2,5", 1, "\"1,5\" is ambiguous");
  expect_error("0.5\n0,25", 2, "ambiguous");
  expect_error("0,25,0,75", 1, "ambiguous");
  expect_error("0,25,1,-0,125", 1, "ambiguous");
}

TEST_F(CoefficientText, TakesMiniDspLines) {
  expect_same_taps({"b0 = 0.25,\r\nb1 = 1,\r\nb2 = -0.125,\r\n", "b0=0,25,\nb1=1,\nb2=-0,125"});
  expect_error("b0 = 1,\nb2 = 1,", 2, "b1 should come next");
  expect_error("biquad1,\nb0=1,\nb1=0,\nb2=0,\na1=0,\na2=0", 5, "biquad");
  expect_error("b0 = ,", 1, "one number");
}

TEST_F(CoefficientText, TakesTheRateButNoTapsFromRewsHeader) {
  std::string with_commas(kRewExport);
  std::ranges::replace(with_commas, '.', ',');
  for (const std::string_view text :
       {kRewExport, std::string_view(with_commas), kRewExport.substr(kRewExport.find("0.75"))}) {
    const Coefficients filter = read(text);
    EXPECT_THAT(filter.channels, ElementsAre(Fir{0.25, 0.75, -0.125}));
    EXPECT_EQ(filter.rate, 48000);
  }
  EXPECT_THAT(error_of([&] { read(kRewExport.substr(0, kRewExport.find("-0.125"))); }),
              HasSubstr("has 2 taps, but its header gives a response length of 3"));
  expect_error("0 // Sample interval (seconds)\n1", 1, "not a sample interval");
}

TEST_F(CoefficientText, NeverDropsABadTap) {
  expect_error("0.5\r\n\r\noops\r\n1", 3, "\"oops\" is not a number");
  expect_error("0.5x\n1", 1, "not a number");
  expect_error("Taps\nn/a\n1", 2, "not a number");
  expect_error("about 0.5\n1", 1, "not a number");
  expect_error("\uFF10\uFF0E\uFF15\n1", 1, "not a number");
  expect_error(",0.5\n0.25,0.5", 1, "lacks a value");
  expect_error(",0.5,0.25", 1, "lacks a value");
  expect_error("nan\n1", 1, "not a finite number");
  expect_error("1\n1e999", 2, "not a finite number");
  expect_error("1\n-1.#IND\n1", 2, "not a number");
  expect_error("1\n#DIV/0!\n1", 2, "spreadsheet");
  expect_error("0.5,,0.25", 1, "lacks a value");
  expect_error("taps: 0.5 0.25\n0.125", 1, "not a number");
  EXPECT_THAT(error_of([&] { read("Only a title\n# and a comment\n"); }), HasSubstr("has no taps"));
}

TEST_F(CoefficientText, RefusesTablesThatAreNotOneFilter) {
  expect_error("0 0.25\n1 0.5\n2 0.25", 1, "an index, a time or a frequency");
  expect_error("* Freq SPL\n20 1\n25 1\n31 1\n40 1\n50 1\n63 1\n80 1\n100 1", 2,
               "an index, a time or a frequency");
  expect_error("Left,Right\n0.5,0.25\n0.25,0.5", 1, "heads 2 columns");
}

TEST_F(CoefficientText, RefusesColumnsThatEachHaveAName) {
  for (const std::string_view text :
       {"woofer,tweeter\n0.5,0.25\n0.25,0.5", "ch1;ch2\n0,5;0,25\n0,25;0,5", "low high\n0.5 0.25\n0.25 0.5",
        "way 1\tway 2\n0.5\t0.25", "\"low way\" \"high way\"\n0.5 0.25", "low,high\n0.5,0.25\n0.25,",
        "low high\n--- ----\n0.5 0.25"}) {
    expect_error(text, 1, "heads 2 columns");
  }
  expect_error("Ways\nlow,mid,high\n0.5,0.25,1\n0.25,0.5,1", 2, "heads 3 columns");
  expect_same_taps({"Low pass\n0.25 1 -0.125", "Low pass\n0.25 1\n-0.125", "My low pass\n0.25,1,-0.125"});
}

TEST_F(CoefficientText, WarnsOfRowsThatCouldBeATable) {
  const Coefficients filter = read("# low high\n0.5 0.25\n1 2\n0.25 0.5");
  EXPECT_THAT(filter.channels, ElementsAre(Fir{0.5, 0.25, 1, 2, 0.25, 0.5}));
  EXPECT_THAT(filter.warnings, ElementsAre(HasSubstr("taps.txt: read 3 rows of 2 as 6 taps")));
  for (const std::string_view text : {"0.5 0.25 1", "0.5\n0.25", "0,5\n0,25", "0.5 0.25\n1"})
    EXPECT_THAT(read(text).warnings, ElementsAre()) << text;
}

TEST_F(CoefficientText, RefusesAnEmptyCellWithTapsAfterIt) {
  for (const std::string cell : {"\"\"", "''", ",", ",,", ";", ";;", R"("","")", " \" \" ", "\"\" # lost"}) {
    expect_error("0.25\n" + cell + "\n\n1", 2, "empty cell");
    expect_error("Taps\n" + cell + "\n1", 2, "empty cell");
    expect_same_taps({"0.25\n1\n-0.125\n" + cell, cell + "\nTaps\n0.25\n1\n-0.125"});
  }
  expect_same_taps({"0.25\n\n \t\n1\n-0.125", ";\n; Woofer\n;\n0.25\n1\n-0.125", "[\n[0.25]\n1\n],\n-0.125",
                    "0.25\n\"# peak, here\"\n1\n-0.125"});
}

}  // namespace
}  // namespace bandwright::internal
