package dev.firesteel.core.driver;

import dev.firesteel.common.BulkInputStream;
import dev.firesteel.core.env.Parcels;
import dev.firesteel.core.scheduler.Parcel;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A parcel's bytes. It tells a failure to fetch them, which a retry cures, from a failure to decode
 * them.
 */
final class FetchWatch extends BulkInputStream {
  private final Parcels parcels;
  private final Parcel parcel;
  private @Nullable InputStream bytes;
  private boolean failed;

  FetchWatch(Parcels parcels, Parcel parcel) {
    this.parcels = parcels;
    this.parcel = parcel;
  }

  boolean hasFailed() {
    return failed;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    try {
      if (bytes == null) {
        bytes = parcels.open(parcel);
      }
      return bytes.read(target, offset, length);
    } catch (IOException e) {
      failed = true;
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    if (bytes != null) {
      bytes.close();
    }
  }
}
