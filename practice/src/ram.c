#define AT(address) __at(address)
#include "ram.h"
