package dev.firesteel.rpc;

import java.net.ProtocolException;
import org.jspecify.annotations.Nullable;

/** Writes and reads the values of one declared type, each in at least one byte. */
interface MessageCodec {
  /** Throws {@link IllegalArgumentException} for a value that cannot travel. */
  void write(Object value, WireOutput out);

  Object read(WireInput in) throws ProtocolException;

  default void writeNonNull(@Nullable Object value, WireOutput out) {
    if (value == null) {
      throw new IllegalArgumentException("a value is null. Use Optional for what may be absent.");
    }
    write(value, out);
  }
}
