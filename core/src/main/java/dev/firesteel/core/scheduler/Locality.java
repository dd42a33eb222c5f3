package dev.firesteel.core.scheduler;

/** How near a task ran to its input. */
public enum Locality {
  /** Its executor has the input cached, or no place is better than another. */
  PROCESS_LOCAL,
  /** Its host stores the block that it reads. */
  NODE_LOCAL,
  ANY
}
