#include "ui/viewport/key_place.h"

#include <QKeyEvent>

#include <string_view>

namespace sightline {

int keyPlace(const QKeyEvent& event) {
    // Indexed by the platform's code; a space stands for any other key. Qt::Key is ASCII for all of these.
#ifdef Q_OS_MACOS
    constexpr std::string_view places = "ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `";
    const quint32 code = event.spontaneous() ? event.nativeVirtualKey() : places.size();
#else
    constexpr std::string_view places = "  1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
#ifdef Q_OS_WIN
    const quint32 code = event.nativeScanCode();
#else
    const quint32 code = event.nativeScanCode() - 8; // X11 and Wayland add 8 to the kernel's code.
#endif
#endif
    const bool movable = code < places.size() && places[code] != ' ' && !(event.modifiers() & Qt::KeypadModifier);
    return movable ? places[code] : event.key();
}

int shortcutKey(const QKeyEvent& event) {
    const auto isLetter = [](int key) { return key >= Qt::Key_A && key <= Qt::Key_Z; };
    const int place = keyPlace(event);
    const bool punctuationForLetter = isLetter(place) && event.key() <= Qt::Key_AsciiTilde;
    return isLetter(event.key()) || punctuationForLetter ? event.key() : place;
}

bool isModifierKey(int key) {
    return key >= Qt::Key_Shift && key <= Qt::Key_Alt;
}

} // namespace sightline
