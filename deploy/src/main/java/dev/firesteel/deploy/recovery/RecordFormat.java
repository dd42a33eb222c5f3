package dev.firesteel.deploy.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Sizes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * A record as a file or a ZooKeeper node holds it: "FSRS", the version of this layout, the version
 * of the value, the lengths of the key and the value, the key, the value, and a CRC-32C of all
 * that. Numbers are four bytes, big-endian.
 *
 * @param version that of the values, which belongs to whoever writes them
 */
record RecordFormat(int version) {
  static final int OVERHEAD = 6 * Integer.BYTES;
  static final int MAX_BYTES =
      OVERHEAD + RecoveryStore.MAX_KEY_BYTES + RecoveryStore.MAX_RECORD_BYTES;

  private static final int MAGIC = 0x46535253;
  private static final int LAYOUT = 1;

  /** Fit for any file system and for ZooKeeper, whatever the key. */
  static String nameOf(String key) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest, 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This JVM lacks SHA-256", e);
    }
  }

  byte[] encode(String key, byte[] value) {
    byte[] keyBytes = key.getBytes(UTF_8);
    requireAtMost(RecoveryStore.MAX_KEY_BYTES, keyBytes.length, "key");
    requireAtMost(RecoveryStore.MAX_RECORD_BYTES, value.length, "record");
    ByteBuffer bytes = ByteBuffer.allocate(OVERHEAD + keyBytes.length + value.length);
    bytes.putInt(MAGIC).putInt(LAYOUT).putInt(version);
    bytes.putInt(keyBytes.length).putInt(value.length).put(keyBytes).put(value);
    return bytes.putInt(checksum(bytes.array())).array();
  }

  /** Both versions have to be ours: to skip a record would be to lose what it stands for. */
  Map.Entry<String, byte[]> decode(byte[] stored, String place) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    if (stored.length < OVERHEAD
        || bytes.getInt() != MAGIC
        || bytes.getInt(stored.length - Integer.BYTES) != checksum(stored)) {
      throw damaged(place);
    }
    requireVersion(LAYOUT, bytes.getInt(), place);
    requireVersion(version, bytes.getInt(), place);
    int keyLength = bytes.getInt();
    int valueLength = bytes.getInt();
    if (keyLength < 0 || valueLength < 0 || keyLength + valueLength != stored.length - OVERHEAD) {
      throw damaged(place);
    }
    byte[] key = new byte[keyLength];
    byte[] value = new byte[valueLength];
    bytes.get(key).get(value);
    return Map.entry(new String(key, UTF_8), value);
  }

  /** Follows the clock if it can, so that terms keep growing after the store has been emptied. */
  static long termAfter(long previous) {
    return Math.max(previous + 1, System.currentTimeMillis());
  }

  byte[] encodeTerm(long term) {
    return encode("term", ByteBuffer.allocate(Long.BYTES).putLong(term).array());
  }

  long decodeTerm(byte[] stored, String place) throws IOException {
    byte[] value = decode(stored, place).getValue();
    if (value.length != Long.BYTES) {
      throw damaged(place);
    }
    return ByteBuffer.wrap(value).getLong();
  }

  static UnusableStoreException damaged(String place) {
    return new UnusableStoreException(
        "The recovery record "
            + place
            + " is damaged. Restore it, or delete it to start without what it held.");
  }

  private static void requireVersion(int ours, int stored, String place) throws IOException {
    if (stored != ours) {
      throw new UnusableStoreException(
          "The recovery record %s has version %d, and this Master reads version %d. Run the %s Firesteel that wrote it, or give this one an empty store."
              .formatted(place, stored, ours, stored > ours ? "newer" : "older"));
    }
  }

  private static void requireAtMost(int limit, int length, String what) {
    if (length > limit) {
      throw new IllegalArgumentException(
          "A recovery %s may have %s, and this one has %s."
              .formatted(what, Sizes.format(limit), Sizes.format(length)));
    }
  }

  private static int checksum(byte[] record) {
    CRC32C checksum = new CRC32C();
    checksum.update(record, 0, record.length - Integer.BYTES);
    return (int) checksum.getValue();
  }
}
