package dev.firesteel.core.plan.lineage;

import java.util.Arrays;
import java.util.List;

/** See {@link Layout#ALIGNED}. */
final class Aligned implements Layout {
  @Override
  public List<Part> parts(int[] parentSizes) {
    for (int size : parentSizes) {
      if (size != parentSizes[0]) {
        String sizes = Arrays.toString(parentSizes);
        throw new IllegalArgumentException(
            "Can't zip RDDs with unequal numbers of partitions: List("
                + sizes.substring(1, sizes.length() - 1)
                + ")");
      }
    }
    return Layout.computed(
        parentSizes[0],
        partition -> {
          Part.Input[] inputs = new Part.Input[parentSizes.length];
          for (int parent = 0; parent < inputs.length; parent++) {
            inputs[parent] = new Part.Input(parent, partition);
          }
          return Part.reading(Arrays.asList(inputs));
        });
  }
}
