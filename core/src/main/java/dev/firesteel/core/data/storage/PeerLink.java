package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.Pace;
import dev.firesteel.core.data.compression.Piece;
import dev.firesteel.core.data.storage.BlockMessages.BlockReply;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;

/** Times the replies that come from one peer. */
final class PeerLink {
  private static final long NOTICEABLE_NANOS = 5_000_000;
  private static final int THREADS_A_CORE_KEEPS_UP_WITH = 4;
  private static final int MOST_MILLIS_FOR_A_CORE = 30;

  final Pace pace;
  private final boolean encrypted;
  private long lastArrival = System.nanoTime();

  PeerLink(boolean encrypted) {
    this.encrypted = encrypted;
    pace = encrypted ? Pace.ofEncryptedLink() : Pace.ofLoopback();
  }

  synchronized void arrived(BlockReply reply, long askedAt, long now) {
    // The link is not to blame for the server's work, nor for the replies ahead of this one.
    long onLink = Math.min(now - askedAt - reply.serverNanos(), now - lastArrival);
    lastArrival = now;
    Piece body = reply.body();
    if (body.isCompressed()) {
      pace.passed(body.plainLength());
    } else {
      boolean mayBeLoad = !encrypted && onLink > NOTICEABLE_NANOS;
      pace.timed(body.bytes().remaining(), mayBeLoad ? onLink - likelyWaitForACore() : onLink);
    }
  }

  // On an overloaded machine every reply is late, and compressing would only add to the load.
  private static long likelyWaitForACore() {
    OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
    double excess =
        system.getSystemLoadAverage() / system.getAvailableProcessors()
            - THREADS_A_CORE_KEEPS_UP_WITH;
    return (long) (1e6 * Math.max(0, Math.min(MOST_MILLIS_FOR_A_CORE, excess)));
  }
}
