#include "sim/device/card.hpp"
