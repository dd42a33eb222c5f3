package dev.firesteel.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firesteel.core.scheduler.Parcel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedUpdatesTest {
  // Updates this small never leave the heap.
  private final SharedUpdates updates = new SharedUpdates(new Spool(null, parcel -> {}));

  private List<Byte> takenBy(int shuffleId) {
    List<Byte> taken = new ArrayList<>();
    Parcel next;
    while ((next = updates.takeNext(id -> id == shuffleId, id -> false)) != null) {
      for (byte value : ((Parcel.Inline) next).bytes()) {
        taken.add(value);
      }
    }
    return taken;
  }

  @Test
  void aMapThatRunsAgainReplacesItsUpdatesUntilTheyHaveCounted() {
    updates.mapFinished(0, 0, new byte[0]);
    updates.mapFinished(0, 1, new byte[] {1});
    updates.mapFinished(0, 2, new byte[] {2});
    updates.mapFinished(0, 0, new byte[] {3});
    updates.mapFinished(0, 1, new byte[0]);

    assertThat(takenBy(1)).as("a job that does not rest on them").isEmpty();
    assertThat(takenBy(0)).containsExactly((byte) 3, (byte) 2);

    updates.mapFinished(0, 2, new byte[] {4});
    assertThat(takenBy(0)).isEmpty();
  }
}
