package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

class GroupedTextsTest {
  private static Object valueFor(Random random, int row) {
    return switch (row == 0 ? -1 : random.nextInt(24)) {
      case 0 -> null;
      case 1 -> "";
      case 2 -> (long) row;
      case 3 -> "Łódź " + row;
      case 4 -> "ÿ".repeat(1020 + random.nextInt(8));
      case 5 -> "x".repeat(250 + random.nextInt(8));
      case 6 -> new Tuple2<>("inner", "text " + row);
      case 7 -> Group.of(new Object[] {new Tuple2<>("in a group", "text " + row)});
      default -> "Müller " + row + ".".repeat(random.nextInt(100));
    };
  }

  @ParameterizedTest
  @CsvSource({
    "1, 400000000", "129, 400000000", "5000, 400000000", "100000, 400000000",
    "1, 102400", "129, 102400", "5000, 1000000", "100000, 1000000"
  })
  void textAndWhatComesAmongItIsGroupedInOrder(int keys, long budget) {
    Random random = new Random(keys);
    List<Tuple2<Object, Object>> pairs = new ArrayList<>();
    Map<Object, List<Object>> expected = new LinkedHashMap<>();
    for (int row = 0; row < 20_000; row++) {
      Tuple2<Object, Object> pair = new Tuple2<>("k" + random.nextInt(keys), valueFor(random, row));
      pairs.add(pair);
      expected.computeIfAbsent(pair._1(), key -> new ArrayList<>()).add(pair._2());
    }

    try (TestTask task = new TestTask(budget)) {
      // The second round gets the pages of the first.
      for (int round = 0; round < 2; round++) {
        Map<Object, List<Object>> groups = new LinkedHashMap<>();
        task.keyed
            .group(task.fresh(pairs.iterator()), task)
            .forEachRemaining(
                group -> groups.put(group._1(), TestTask.listOf(group._2().iterator())));

        assertThat(List.copyOf(groups.entrySet())).isEqualTo(List.copyOf(expected.entrySet()));
        assertThat(task.memory.used()).isZero();
      }
    }
  }

  @Test
  void memoryIsFreedAsTheGroupsAreTaken() {
    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      Iterator<Tuple2<Integer, Iterable<String>>> groups =
          task.keyed.group(
              task.fresh(TestTask.pairs(50_000, i -> i % 2560, i -> "x".repeat(300))), task);
      long full = task.memory.used();

      for (int i = 0; i < 2400; i++) {
        groups.next();
      }

      assertThat(task.memory.used()).isLessThan(full / 3);
    }
  }

  @Test
  void aSideMayLackTheKeysOfAnother() {
    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      List<Tuple2<Integer, List<Iterable<Object>>>> groups =
          TestTask.listOf(
              task.keyed.cogroup(
                  List.of(
                      task.fresh(TestTask.<Integer, Object>pairs(200, i -> i, i -> "left " + i)),
                      task.fresh(
                          TestTask.<Integer, Object>pairs(200, i -> i + 199, i -> "right " + i))),
                  task));

      assertThat(groups).hasSize(399);
      assertThat(groups.get(0)._2()).containsExactly(List.of("left 0"), List.of());
      assertThat(groups.get(199)._2()).containsExactly(List.of("left 199"), List.of("right 0"));
      assertThat(groups.get(398)._2()).containsExactly(List.of(), List.of("right 199"));
    }
  }

  @Test
  void aGroupGivesTheSameStringsInEachPassAndALongSharedOneStaysOne() {
    String shared = "s".repeat(2000);
    try (TestTask task = new TestTask(TestTask.AMPLE)) {
      Iterable<String> group =
          task.keyed
              .group(task.fresh(TestTask.pairs(10, i -> 0, i -> i < 5 ? "short" : shared)), task)
              .next()
              ._2();
      List<String> first = TestTask.listOf(group.iterator());

      assertThat(group.iterator().next()).isSameAs(first.get(0));
      assertThat(first.get(9)).isEqualTo(shared).isSameAs(first.get(8));
    }
  }
}
