#pragma once

// libepoxy calls OpenGL through these. Its header cannot meet Qt's.
extern "C" unsigned (*epoxy_glGetGraphicsResetStatusARB)();
extern "C" unsigned (*epoxy_glGetError)();
extern "C" unsigned char (*epoxy_glIsEnabled)(unsigned);
extern "C" unsigned char (*epoxy_glIsBuffer)(unsigned);
extern "C" unsigned char (*epoxy_glIsTexture)(unsigned);

// What a driver in trouble answers, which a software renderer never does by itself.
namespace sightline::test {

/// Makes `function` answer `value` once, after `skipped` answers that all is well.
template <unsigned (*&function)(), unsigned value>
void answerOnce(int skipped) {
    static unsigned (*real)() = nullptr;
    static int left = 0;
    real = function;
    left = skipped;
    function = [] {
        if (left-- > 0)
            return 0U;
        function = real;
        return value;
    };
}

/// The renderer asks before and after each picture.
inline void resetDriverDuringNextPicture() {
    answerOnce<epoxy_glGetGraphicsResetStatusARB, 0x8255>(1); // GL_UNKNOWN_CONTEXT_RESET
}

inline void exhaustMemoryDuringNextPicture() {
    answerOnce<epoxy_glGetError, 0x0505>(1); // GL_OUT_OF_MEMORY
}

} // namespace sightline::test
