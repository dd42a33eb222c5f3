package dev.firesteel.deploy.recovery;

/** A {@link Candidate}'s place in the contest for leadership. */
public interface Election extends AutoCloseable {
  /** Withdraws, so that another Master can take over at once. The records stay. */
  @Override
  void close();
}
