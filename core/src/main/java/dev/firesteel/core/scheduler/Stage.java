package dev.firesteel.core.scheduler;

/** A stage's identity, shared by the jobs that need it. At most one of them runs it at a time. */
final class Stage {
  final int id;
  int jobs;
  int attempts;
  boolean running;

  Stage(int id) {
    this.id = id;
  }
}
