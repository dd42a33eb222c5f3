package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.io.CheckedFile;
import java.util.List;
import java.util.Optional;

/**
 * Where the driver believes a partition to be cached, and with which records. A holder may have
 * evicted it and computed another before the driver heard, so a copy that differs is not used.
 */
public record Holders(
    List<BlockServerId> servers, Optional<CheckedFile> saved, Fingerprint fingerprint) {
  public static final Holders NONE = new Holders(List.of(), new Fingerprint(0, 0, 0));

  /** With no copy in the fallback storage. */
  public Holders(List<BlockServerId> servers, Fingerprint fingerprint) {
    this(servers, Optional.empty(), fingerprint);
  }
}
