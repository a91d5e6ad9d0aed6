#pragma once
#include <cstdlib>
#include <string>
inline int knob(const char* name, int otherwise) {
  const char* text = std::getenv((std::string("BW_") + name).c_str());
  return text ? std::atoi(text) : otherwise;
}
