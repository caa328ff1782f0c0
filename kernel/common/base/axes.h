#ifndef DROVE_AXES_H
#define DROVE_AXES_H

enum { AXIS_X, AXIS_Y, AXIS_Z, AXES };

#endif
