// Keeps Mesa's driver loaded until LeakSanitizer has looked. Unloaded, what its globals hold would count as lost, and
// no suppression can name a library that is gone.

extern "C" int dlclose(void* /*library*/) { return 0; }
