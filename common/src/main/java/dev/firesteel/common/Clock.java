package dev.firesteel.common;

/** The time, passed in so that a test or a simulation can set it. */
public interface Clock {
  /** Milliseconds since 1970, for showing to people. May jump. */
  long millis();

  /** Nanoseconds since an arbitrary moment, for measuring. Never goes back. */
  long nanos();

  static Clock system() {
    return new Clock() {
      @Override
      public long millis() {
        return System.currentTimeMillis();
      }

      @Override
      public long nanos() {
        return System.nanoTime();
      }
    };
  }
}
