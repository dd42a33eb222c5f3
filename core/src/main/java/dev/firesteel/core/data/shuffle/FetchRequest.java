package dev.firesteel.core.data.shuffle;

import java.nio.ByteBuffer;

/**
 * Asks for one partition's blocks from these map tasks, starting at an offset in the first one, in
 * a reply of at most so many bytes.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
record FetchRequest(int shuffleId, int partition, long offset, int mostBytes, long[] tasks) {
  ByteBuffer encode() {
    ByteBuffer bytes = ByteBuffer.allocate(3 * Integer.BYTES + (1 + tasks.length) * Long.BYTES);
    bytes.putInt(shuffleId).putInt(partition).putLong(offset).putInt(mostBytes);
    bytes.asLongBuffer().put(tasks);
    return bytes.rewind();
  }

  static FetchRequest decode(ByteBuffer bytes) {
    int shuffleId = bytes.getInt();
    int partition = bytes.getInt();
    long offset = bytes.getLong();
    int mostBytes = bytes.getInt();
    long[] tasks = new long[bytes.remaining() / Long.BYTES];
    bytes.asLongBuffer().get(tasks);
    return new FetchRequest(shuffleId, partition, offset, mostBytes, tasks);
  }
}
