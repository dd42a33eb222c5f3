package dev.firesteel.core.scheduler;

import dev.firesteel.core.data.compression.ByteCodec;
import dev.firesteel.core.data.storage.BlockServerId;

/** Bytes that the scheduler passes on unread: in the message if they are few, else by reference. */
public sealed interface Parcel {
  long size();

  record Inline(byte[] bytes) implements Parcel {
    @Override
    public long size() {
      return bytes.length;
    }
  }

  /** In the message, but smaller than its {@code size}. */
  record Compressed(ByteCodec codec, byte[] bytes, long size) implements Parcel {}

  /** A blob, which its holder keeps until it is told to discard it. */
  record Stored(BlockServerId holder, String name, long size) implements Parcel {}
}
