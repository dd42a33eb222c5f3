package dev.firesteel.core.plan.lineage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Walks a {@link StagePlan} breadth first from one partition, visiting each partition of a step
 * once.
 */
final class RouteFinder {
  private final List<StagePlan.Node> nodes = new ArrayList<>();
  private final List<Integer> partitions = new ArrayList<>();
  private final Map<Long, Integer> indexes = new HashMap<>();
  private List<String> hosts = List.of();

  private RouteFinder() {}

  static Route find(StagePlan.Node root, int partition) {
    RouteFinder finder = new RouteFinder();
    finder.indexOf(root, partition);
    List<Route.Visit> visits = new ArrayList<>();
    while (visits.size() < finder.nodes.size()) {
      visits.add(
          finder.visit(finder.nodes.get(visits.size()), finder.partitions.get(visits.size())));
    }
    return new Route(visits, finder.hosts);
  }

  private Route.Visit visit(StagePlan.Node node, int partition) {
    Part part = node.parts.get(partition);
    if (hosts.isEmpty()) {
      hosts = part.hosts();
    }
    int[] inputs = new int[part.inputs().size()];
    for (int i = 0; i < inputs.length; i++) {
      Part.Input input = part.inputs().get(i);
      inputs[i] = indexOf(node.parents[input.parent()], input.partition());
    }
    return new Route.Visit(node.index, partition, inputs, part.data());
  }

  private int indexOf(StagePlan.Node start, int startPartition) {
    StagePlan.Node node = start;
    int partition = startPartition;
    // A concatenation of one input is that input, so a tower of unions costs a task nothing.
    while (node.concatenates) {
      List<Part.Input> inputs = node.parts.get(partition).inputs();
      if (inputs.size() != 1) {
        break;
      }
      node = node.parents[inputs.get(0).parent()];
      partition = inputs.get(0).partition();
    }
    Integer known =
        indexes.putIfAbsent((long) node.index * Integer.MAX_VALUE + partition, nodes.size());
    if (known != null) {
      return known;
    }
    nodes.add(node);
    partitions.add(partition);
    return nodes.size() - 1;
  }
}
