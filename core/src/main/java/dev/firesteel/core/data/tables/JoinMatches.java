package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.Reservation;
import dev.firesteel.core.data.memory.SizeEstimator;
import dev.firesteel.core.data.memory.SpillFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The right values of a {@link SpilledJoin}, each key's under a ticket that can be sorted along
 * with its left rows. A few small values travel in the ticket, and others wait in a file. In memory
 * all of a key's rows would get the same objects, so values that the program changes are kept for
 * the key's next row.
 */
final class JoinMatches implements AutoCloseable {
  private static final int MOST_BYTES_IN_TICKET = 2 << 10;
  private static final int BYTES_PER_ENTRY = 64;

  private final Workspace workspace;
  private final Reservation reservation;
  private final SpillFile file;
  private final List<SpilledGroup> beyondMemory = new ArrayList<>();
  private final Map<Long, Changed> changed = new HashMap<>();
  private long changedBytes;
  private long keys;
  private @Nullable Loan loan;

  private record Changed(Object place, long bytes) {}

  private record Loan(long key, Iterable<Object> values, OptionalLong digest) {}

  JoinMatches(Workspace workspace) {
    this.workspace = workspace;
    this.reservation = workspace.reserve();
    this.file = SpillFile.create(workspace.scratch(), Payload.SPILL);
    workspace.task().closeOnCompletion(file);
  }

  /**
   * Returns a ticket: the key's number, and the values' place. That is the values themselves, their
   * range in the file, or an index into {@link #beyondMemory}.
   */
  Object deposit(Iterable<Object> values, boolean forSeveralRows) {
    Object place = values;
    if (values instanceof SpilledGroup spilled) {
      place = beyondMemory.size();
      beyondMemory.add(spilled);
    } else if (forSeveralRows && SizeEstimator.estimate(values) > MOST_BYTES_IN_TICKET) {
      place = write(values);
    }
    return new Tuple2<>(keys++, place);
  }

  private long[] write(Iterable<Object> values) {
    long start = file.size();
    try (OutputStream output = file.append()) {
      workspace.serializer().serialize(values).open().transferTo(output);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    workspace.task().counters().diskSpilledBytes += file.size() - start;
    return new long[] {start, file.size() - start};
  }

  /** Returns the values for one row. {@link #giveBack} has to follow once they have been used. */
  Iterable<Object> borrow(Object ticket, boolean neededAgain) {
    Tuple2<Long, Object> parts = KeyedRecords.cast(ticket);
    long key = parts._1();
    Changed latest = neededAgain ? changed.get(key) : forget(key);
    Iterable<Object> values = valuesAt(latest == null ? parts._2() : latest.place());
    boolean isKept = values instanceof SpilledGroup || (latest != null && latest.place() == values);
    if (neededAgain && !isKept && !areImmutable(values)) {
      loan = new Loan(key, values, ValueState.digest(values, workspace.serializer()));
    }
    return values;
  }

  private Iterable<Object> valuesAt(Object place) {
    if (place instanceof Integer index) {
      return beyondMemory.get(index);
    }
    if (!(place instanceof long[] range)) {
      return KeyedRecords.cast(place);
    }
    try (InputStream input = file.open(range[0], range[1])) {
      return KeyedRecords.cast(Objects.requireNonNull(workspace.serializer().deserialize(input)));
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static boolean areImmutable(Iterable<Object> values) {
    for (Object value : values) {
      if (!ValueState.isImmutable(value)) {
        return false;
      }
    }
    return true;
  }

  void giveBack() {
    Loan ended = loan;
    loan = null;
    if (ended == null
        || ValueState.digest(ended.values(), workspace.serializer()).equals(ended.digest())) {
      return;
    }
    forget(ended.key());
    long bytes = BYTES_PER_ENTRY + SizeEstimator.estimate(ended.values());
    Changed entry =
        reservation.tryGrowTo(changedBytes + bytes)
            ? new Changed(ended.values(), bytes)
            : new Changed(write(ended.values()), BYTES_PER_ENTRY);
    changed.put(ended.key(), entry);
    changedBytes += entry.bytes();
  }

  private @Nullable Changed forget(long key) {
    Changed entry = changed.remove(key);
    changedBytes -= entry == null ? 0 : entry.bytes();
    return entry;
  }

  @Override
  public void close() {
    beyondMemory.clear();
    reservation.close();
    file.close();
    workspace.task().closedEarly(file);
  }
}
