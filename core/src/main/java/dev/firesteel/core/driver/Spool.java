package dev.firesteel.core.driver;

import dev.firesteel.core.env.Parcels;
import dev.firesteel.core.scheduler.Parcel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Keeps the results and accumulator updates that wait for their turn: in the heap up to an
 * allowance that all jobs share, and on disk beyond it. Thread-safe.
 */
final class Spool {
  /** A parcel of this size costs no more than the driver's other notes of its task. */
  private static final int SMALL_BYTES = 512;

  private final Parcels parcels;
  private final Consumer<Parcel> discard;
  private final long allowance;
  private final AtomicLong inHeap = new AtomicLong();

  /** {@code discard} frees a stored parcel, wherever it is. */
  Spool(Parcels parcels, Consumer<Parcel> discard) {
    this.parcels = parcels;
    this.discard = discard;
    this.allowance = Runtime.getRuntime().maxMemory() / 16;
  }

  /** Returns what stands for the parcel until it is {@linkplain #release released}. */
  Parcel keep(Parcel parcel) {
    if (parcel instanceof Parcel.Stored) {
      return parcel;
    }
    if (inHeap.addAndGet(parcel.size()) <= allowance || parcel.size() <= SMALL_BYTES) {
      return parcel;
    }
    try {
      Parcel onDisk = parcels.packOnDisk(parcel);
      inHeap.addAndGet(-parcel.size());
      return onDisk;
    } catch (IOException | UncheckedIOException e) {
      LoggerFactory.getLogger(Spool.class)
          .warn("A waiting result stays in the heap: {}", e.getMessage());
      return parcel;
    }
  }

  void release(Parcel parcel) {
    if (parcel instanceof Parcel.Stored) {
      discard.accept(parcel);
    } else {
      inHeap.addAndGet(-parcel.size());
    }
  }

  /** Reads a parcel, and releases it. */
  byte[] take(Parcel parcel) throws IOException {
    try (InputStream bytes = parcels.open(parcel)) {
      return bytes.readAllBytes();
    } finally {
      release(parcel);
    }
  }
}
