package dev.firesteel.core.scheduler;

/** How a pool orders what is in it. */
public enum SchedulingMode {
  FIFO,
  FAIR
}
