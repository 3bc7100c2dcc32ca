gfpulse_library(posix FOLDER posix)
