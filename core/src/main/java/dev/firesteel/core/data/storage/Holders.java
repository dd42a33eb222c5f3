package dev.firesteel.core.data.storage;

import java.util.List;

/**
 * Where the driver believes a partition to be cached, and with which records. A holder may have
 * evicted it and computed another before the driver heard, so a copy that differs is not used.
 */
public record Holders(List<BlockServerId> servers, Fingerprint fingerprint) {
  public static final Holders NONE = new Holders(List.of(), new Fingerprint(0, 0, 0));
}
