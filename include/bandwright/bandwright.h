// The whole public interface.
#pragma once

#include "bandwright/convolver.h"
#include "bandwright/crossover.h"
#include "bandwright/deconvolution.h"
#include "bandwright/device.h"
#include "bandwright/error.h"
#include "bandwright/fft.h"
#include "bandwright/fir.h"
#include "bandwright/image_filter.h"
#include "bandwright/mask.h"
#include "bandwright/pixels.h"
#include "bandwright/precision.h"
#include "bandwright/view.h"
