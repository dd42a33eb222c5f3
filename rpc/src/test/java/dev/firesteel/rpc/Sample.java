package dev.firesteel.rpc;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A protocol with every kind of component. */
sealed interface Sample {
  Protocol<Sample> PROTOCOL = Protocol.of(Sample.class);

  record Scalars(
      boolean flag,
      byte tiny,
      short small,
      char letter,
      int number,
      long large,
      float single,
      double real,
      String text,
      Duration time,
      TimeUnit unit)
      implements Sample {}

  record Numbers(byte[] bytes, int[] ints, long[] longs) implements Sample {}

  record Containers(List<Optional<Long>> list, Set<String> set, Map<String, List<Tree>> map)
      implements Sample, Request<Map<Integer, Tree>> {}

  record Positive(int value) implements Sample {
    public Positive {
      if (value <= 0) {
        throw new IllegalArgumentException("not positive");
      }
    }
  }

  sealed interface Tree extends Sample {}

  record Leaf() implements Tree {}

  record Branch(List<Tree> children) implements Tree {}

  enum Signal implements Sample {
    GO,
    STOP {}
  }

  static List<Sample> examples() {
    Tree tree = new Branch(List.of(new Leaf(), new Branch(List.of())));
    return List.of(
        new Scalars(
            true,
            (byte) -1,
            Short.MIN_VALUE,
            '\uffff',
            Integer.MIN_VALUE,
            Long.MAX_VALUE,
            -0f,
            -Double.MAX_VALUE,
            "naïve 🔥",
            Duration.ofNanos(-1),
            TimeUnit.DAYS),
        new Numbers(
            new byte[] {1, -2}, new int[] {Integer.MAX_VALUE, 0}, new long[] {Long.MIN_VALUE}),
        new Containers(
            List.of(Optional.empty(), Optional.of(5L)), Set.of("a"), Map.of("", List.of(tree))),
        new Positive(1),
        tree,
        Signal.STOP);
  }
}
