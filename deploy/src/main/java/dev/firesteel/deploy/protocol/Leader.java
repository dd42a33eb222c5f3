package dev.firesteel.deploy.protocol;

import java.util.OptionalInt;

/**
 * The Master that a Worker or a driver follows. Each election begins a later term, and the latest
 * term wins. A Master without recovery has term 0, and is followed if there is no other.
 *
 * <p>Masters go by their places in the URL.
 */
public final class Leader {
  public static final int ALL = -1;

  private OptionalInt master = OptionalInt.empty();
  private long term;

  /** Whether to heed a message, whose sender is then the leader. */
  public boolean accept(int sender, long sendersTerm) {
    if (sendersTerm == 0 ? master.orElse(sender) != sender : sendersTerm < term) {
      return false;
    }
    master = OptionalInt.of(sender);
    term = sendersTerm;
    return true;
  }

  /** Returns whether that was the leader. */
  public boolean disconnected(int lost) {
    boolean wasLeader = master.isPresent() && master.getAsInt() == lost;
    if (wasLeader) {
      forget();
    }
    return wasLeader;
  }

  /** Keeps the term, so that a deposed leader stays refused. */
  public void forget() {
    master = OptionalInt.empty();
  }

  /** Where Masters are elected, all get each heartbeat, so that a new leader hears it at once. */
  public int audience() {
    return term > 0 ? ALL : master.orElse(ALL);
  }

  public OptionalInt master() {
    return master;
  }

  public long term() {
    return term;
  }
}
