package dev.firesteel.core.storage;

import java.util.List;

/**
 * Where the driver believes a partition to be cached, and with how many records. A holder may have
 * evicted it and computed another before the driver heard, so a copy with another count is not
 * used.
 */
public record Holders(List<BlockServerId> servers, long records) {
  public static final Holders NONE = new Holders(List.of(), 0);
}
