package dev.firesteel.core.data.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class SplitsTest {
  private static final long MIB = 1 << 20;

  @Test
  void cutsAsSparkDoes() {
    assertThat(cut(2, 101L)).containsExactly(50L, 51L);
    assertThat(cut(3, 10L)).containsExactly(3L, 3L, 3L, 1L);
    assertThat(cut(1, 35 * MIB)).containsExactly(35 * MIB);
    assertThat(cut(1, 36 * MIB)).containsExactly(32 * MIB, 4 * MIB);
    assertThat(cut(0, 5L, 0L, 7L)).containsExactly(5L, 7L);
    assertThat(cut(9, 2L)).containsExactly(1L, 1L);
  }

  @Test
  void neverCutsAnArchive() {
    InputFile archive = new InputFile(TestFiles.LOCAL, "file:/a.gz", 100);

    assertThat(Splits.cut(List.of(archive), 4, Compression::canCut))
        .containsExactly(new FileSplit[] {FileSplit.whole(archive)});
  }

  @Test
  void groupsWholeFilesBySize() {
    assertThat(groupLengths(4, Collections.nCopies(100, 10L))).containsExactly(25, 25, 25, 25);
    assertThat(groupLengths(2, List.of(3 * MIB, MIB, MIB, MIB))).containsExactly(1, 3);
    assertThat(groupLengths(5, List.of(0L, 0L))).containsExactly(1, 1);
    assertThat(groupLengths(1, Collections.nCopies(3, 100 * MIB))).containsExactly(1, 1, 1);
  }

  @Property(tries = 200, seed = "2")
  void groupsHoldEachFileOnceAndInOrder(
      @ForAll List<@LongRange(max = 1 << 28) Long> sizes,
      @ForAll @IntRange(min = -1, max = 50) int minPartitions) {
    List<InputFile> files = files(sizes);

    assertThat(Splits.group(files, minPartitions).stream().flatMap(Arrays::stream))
        .containsExactlyElementsOf(files.stream().map(FileSplit::whole).toList());
  }

  private static List<Long> cut(int minPartitions, Long... sizes) {
    return Splits.cut(files(List.of(sizes)), minPartitions, file -> true).stream()
        .map(split -> split[0].end() - split[0].start())
        .toList();
  }

  private static List<Integer> groupLengths(int minPartitions, List<Long> sizes) {
    return Splits.group(files(sizes), minPartitions).stream().map(group -> group.length).toList();
  }

  private static List<InputFile> files(List<Long> sizes) {
    List<InputFile> files = new ArrayList<>();
    sizes.forEach(size -> files.add(new InputFile(TestFiles.LOCAL, "file:/" + files.size(), size)));
    return files;
  }
}
