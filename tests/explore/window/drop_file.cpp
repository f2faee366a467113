#include "explore/window/drop_file.hpp"

#include <array>
#include <memory>

#include <X11/Xlib.h>

#include "support/virtual_display.hpp"

namespace surefoot::test {

bool drop_file(const std::string& display, unsigned long window,
               const std::filesystem::path& file) {
  const std::unique_ptr<::Display, int (*)(::Display*)> connection(XOpenDisplay(display.c_str()),
                                                                   XCloseDisplay);
  ::Display* x = connection.get();
  if (x == nullptr) return false;
  const auto atom = [x](const char* name) { return XInternAtom(x, name, False); };
  const ::Window source = XCreateSimpleWindow(x, XDefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(x, atom("XdndSelection"), source, CurrentTime);

  const auto send = [&](const char* kind, const std::array<unsigned long, 5>& words) {
    XEvent event = {};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = atom(kind);
    event.xclient.format = 32;
    for (int i = 0; i < 5; ++i) event.xclient.data.l[i] = static_cast<long>(words[i]);
    XSendEvent(x, window, False, NoEventMask, &event);
  };
  constexpr unsigned long version = 5;
  send("XdndEnter", {source, version << 24, atom("text/uri-list"), 0, 0});
  send("XdndPosition", {source, 0, 0, CurrentTime, atom("XdndActionCopy")});
  send("XdndDrop", {source, 0, CurrentTime, 0, 0});

  const std::string list = "file://" + file.string() + "\r\n";
  const auto hand_over = [&](const XSelectionRequestEvent& request) {
    XChangeProperty(x, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()),
                    static_cast<int>(list.size()));
    XEvent reply = {};
    reply.xselection = {SelectionNotify,
                        0,
                        True,
                        x,
                        request.requestor,
                        request.selection,
                        request.target,
                        request.property,
                        request.time};
    XSendEvent(x, request.requestor, False, NoEventMask, &reply);
  };
  return eventually([&] {
    while (XPending(x) > 0) {
      XEvent event;
      XNextEvent(x, &event);
      if (event.type == SelectionRequest) hand_over(event.xselectionrequest);
      if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished"))
        return true;
    }
    return false;
  });
}

}  // namespace surefoot::test
