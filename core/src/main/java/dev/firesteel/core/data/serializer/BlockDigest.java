package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A block's digest, which is the same for the same records on any JVM and after any spill. It is a
 * checksum of the bytes up to the first record whose bytes may vary, such as one with a {@code
 * HashMap} or a large object. That record may shift the numbers of classes and slots, so from there
 * on it comes from a {@link RecordHasher}.
 */
final class BlockDigest extends OutputStream {
  private final Codecs codecs;
  private final OutputStream target;
  private final CRC32C checksum = new CRC32C();
  private long position;
  private long blockStart;

  /** Where the bytes that count end, as far as is known. They may not have come yet. */
  private long steadyEnd;

  private long steadyChecksum;
  private @Nullable RecordHasher hasher;
  private long ofContent;
  private long value;

  BlockDigest(Codecs codecs, OutputStream target) {
    this.codecs = codecs;
    this.target = target;
  }

  /** Of the block that ended last. */
  long value() {
    return value;
  }

  /** Takes in a record whose bytes end here, if they and all before them are steady. */
  boolean tryAddBytes(long end, boolean mayVary) {
    if (mayVary || hasher != null) {
      return false;
    }
    steadyEnd = end;
    if (end == position) {
      steadyChecksum = checksum.getValue();
    }
    return true;
  }

  void addContent(@Nullable Object record) throws IOException {
    if (hasher == null) {
      hasher = new RecordHasher(codecs);
    }
    ofContent = RecordHasher.mix(ofContent, hasher.of(record));
  }

  /** Once all its bytes have passed. */
  void endBlock() {
    value = RecordHasher.mix(ofContent, (steadyEnd - blockStart) << 32 | steadyChecksum);
    checksum.reset();
    blockStart = position;
    steadyEnd = position;
    steadyChecksum = 0;
    hasher = null;
    ofContent = 0;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    target.write(bytes, offset, length);
    int steady = (int) Math.max(0, Math.min(length, steadyEnd - position));
    if (steady > 0) {
      checksum.update(bytes, offset, steady);
      steadyChecksum = checksum.getValue();
    }
    if (hasher == null) {
      checksum.update(bytes, offset + steady, length - steady);
    }
    position += length;
  }
}
