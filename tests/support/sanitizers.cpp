#ifdef __has_feature
#if __has_feature(address_sanitizer)

/// Keeps graphics drivers loaded to the end, or what they hold would be reported as leaks of an unknown module.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}

#endif
#endif
