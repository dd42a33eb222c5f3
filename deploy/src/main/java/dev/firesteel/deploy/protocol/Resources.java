package dev.firesteel.deploy.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a Worker offers, or a process holds.
 *
 * @param addresses those of each custom resource, such as {@code gpu}
 */
public record Resources(int cores, int memoryMiB, Map<String, List<String>> addresses) {
  public Resources(int cores, int memoryMiB) {
    this(cores, memoryMiB, Map.of());
  }

  public Resources plus(Resources other) {
    Map<String, List<String>> sum = new TreeMap<>(addresses);
    for (String name : other.addresses.keySet()) {
      List<String> both = new ArrayList<>(addressesOf(name));
      both.addAll(other.addressesOf(name));
      sum.put(name, both);
    }
    return new Resources(cores + other.cores, memoryMiB + other.memoryMiB, sum);
  }

  public Resources minus(Resources other) {
    Map<String, List<String>> rest = new TreeMap<>(addresses);
    for (String name : other.addresses.keySet()) {
      List<String> left = new ArrayList<>(addressesOf(name));
      left.removeAll(other.addressesOf(name));
      rest.put(name, left);
    }
    return new Resources(cores - other.cores, memoryMiB - other.memoryMiB, rest);
  }

  /** Whether this holds the other's very addresses, and as many cores and as much memory. */
  public boolean covers(Resources other) {
    for (String name : other.addresses.keySet()) {
      if (!addressesOf(name).containsAll(other.addressesOf(name))) {
        return false;
      }
    }
    return cores >= other.cores && memoryMiB >= other.memoryMiB;
  }

  public boolean meets(Demand demand) {
    return timesMet(demand) > 0;
  }

  /** How many processes with that demand fit. */
  public int timesMet(Demand demand) {
    int times = Math.min(cores / demand.cores(), memoryMiB / demand.memoryMiB());
    for (Map.Entry<String, Integer> amount : demand.amounts().entrySet()) {
      times = Math.min(times, addressesOf(amount.getKey()).size() / amount.getValue());
    }
    return times;
  }

  /** The part that a process gets, whose demand this {@link #meets}. */
  public Resources pick(Demand demand) {
    Map<String, List<String>> picked = new TreeMap<>();
    for (Map.Entry<String, Integer> amount : demand.amounts().entrySet()) {
      String name = amount.getKey();
      picked.put(name, List.copyOf(addressesOf(name).subList(0, amount.getValue())));
    }
    return new Resources(demand.cores(), demand.memoryMiB(), picked);
  }

  public List<String> addressesOf(String name) {
    return addresses.getOrDefault(name, List.of());
  }

  @Override
  public String toString() {
    String basics = cores + (cores == 1 ? " core and " : " cores and ") + memoryMiB + " MiB";
    return addresses.isEmpty() ? basics : basics + " and " + addresses;
  }
}
