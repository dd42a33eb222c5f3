package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.Payload;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Answers one kind of request for bulk data. A request may be repeated, and must then do no harm.
 */
public interface BlockService {
  /** The most data in a reply: below the size at which a collector treats an array as huge. */
  int LARGEST_REPLY = 480 << 10;

  /** The kinds of request. Their order is part of the wire format. */
  enum Kind {
    READ_BLOB,
    EXPORT_PARTITION,
    END_EXPORT,
    READ_SHUFFLE
  }

  /**
   * @param mayBlock false on a network thread
   * @return null if the answer needs the disk or much time but may not block; it is then asked for
   *     again on another thread
   */
  @Nullable ByteBuffer answer(ByteBuffer request, boolean mayBlock) throws IOException;

  /** What the answer to a request holds. */
  default Payload payloadOf(ByteBuffer request) {
    return Payload.OTHER;
  }
}
