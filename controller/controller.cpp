#include "controller/controller.hpp"
