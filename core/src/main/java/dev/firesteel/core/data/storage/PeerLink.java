package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.Pace;
import dev.firesteel.core.data.compression.Piece;
import dev.firesteel.core.data.storage.BlockMessages.BlockReply;

/** Times the replies that come from one peer. */
final class PeerLink {
  final Pace pace;
  private long lastArrival = System.nanoTime();

  PeerLink(boolean encrypted) {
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
      pace.timed(body.bytes().remaining(), onLink);
    }
  }
}
