#define _GNU_SOURCE
#include "port.h"

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <termios.h>
#include <unistd.h>

#define BAUD 115200
#define TOLERANCE_PERCENT 3
/* The chip outruns the wire, so a host that keeps up with a real board may fall behind ours. */
#define PATIENCE_MILLISECONDS 10000

const char *sb_port_make(sb_port *port) {
    port->near = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (port->near < 0 || grantpt(port->near) != 0 || unlockpt(port->near) != 0) {
        err(EXIT_FAILURE, "cannot make a pseudo-terminal");
    }
    const char *path = ptsname(port->near);
    struct termios settings;
    port->far = open(path, O_RDWR | O_NOCTTY);
    if (port->far < 0 || tcgetattr(port->far, &settings) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
    cfmakeraw(&settings);
    tcsetattr(port->far, TCSANOW, &settings);
    port->openings = inotify_init1(IN_NONBLOCK);
    if (port->openings < 0 || inotify_add_watch(port->openings, path, IN_OPEN) < 0) {
        err(EXIT_FAILURE, "cannot watch %s", path);
    }
    return path;
}

void sb_port_wait(const sb_port *port, int milliseconds) {
    struct pollfd awaited[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = port->near, .events = POLLIN},
        {.fd = port->openings, .events = POLLIN},
    };
    poll(awaited, sizeof awaited / sizeof awaited[0], milliseconds);
    if (awaited[0].revents != 0) {
        exit(EXIT_SUCCESS);
    }
}

bool sb_port_was_opened(const sb_port *port) {
    struct inotify_event events[16];
    return read(port->openings, events, sizeof events) > 0;
}

bool sb_port_has_speed(const sb_port *port, uint32_t baud) {
    struct termios settings;
    return tcgetattr(port->far, &settings) == 0 && cfgetospeed(&settings) == B115200 &&
           labs((long)baud - BAUD) * 100 <= BAUD * TOLERANCE_PERCENT;
}

size_t sb_port_read(const sb_port *port, uint8_t *out, size_t room) {
    const ssize_t bytes = read(port->near, out, room);
    return bytes > 0 ? (size_t)bytes : 0;
}

void sb_port_write(const sb_port *port, const uint8_t *data, size_t bytes) {
    struct pollfd room = {.fd = port->near, .events = POLLOUT};
    while (bytes > 0 && poll(&room, 1, PATIENCE_MILLISECONDS) > 0) {
        const ssize_t written = write(port->near, data, bytes);
        if (written <= 0) {
            return;
        }
        data += written;
        bytes -= (size_t)written;
    }
}
