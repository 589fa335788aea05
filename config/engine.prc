# Panda3D's settings. The player's are in settings/.
load-display pandagl
gl-version 3 2
gl-debug false
gl-check-errors false
framebuffer-multisample false
framebuffer-alpha false
depth-bits 24
auto-flip true
textures-power-2 none
model-cache-dir
text-encoding utf8
dpi-aware true
x-wm-class fangcun
x-wm-class-name fangcun
paste-emit-keystrokes false
disable-message-loop true
audio-library-name p3openal_audio
audio-cache-limit 256
loader-support-entry-points false
garbage-collect-states-rate 0.5
want-dev false
want-render2dp false
print-pipe-types false

# These go to the log.
notify-level warning
default-directnotify-level error
notify-level-glgsg error
notify-level-text error
