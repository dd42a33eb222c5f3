package dev.firesteel.deploy.master;

import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.protocol.MasterSnapshot.ApplicationSummary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The last applications that have ended. News of how their programs did may still come. */
final class EndedApplications {
  private final int retained;
  private final Map<String, ApplicationSummary> oldestFirst = new LinkedHashMap<>();

  EndedApplications(int retained) {
    this.retained = retained;
  }

  void add(ApplicationSummary application) {
    oldestFirst.put(application.id(), application);
    if (oldestFirst.size() > retained) {
      oldestFirst.remove(oldestFirst.keySet().iterator().next());
    }
  }

  void correct(String id, UnaryOperator<ApplicationOutcome> correction) {
    oldestFirst.computeIfPresent(
        id, (same, ended) -> ended.withOutcome(ended.outcome().map(correction)));
  }

  Optional<ApplicationSummary> find(String id) {
    return Optional.ofNullable(oldestFirst.get(id));
  }

  List<ApplicationSummary> all() {
    return List.copyOf(oldestFirst.values());
  }

  void clear() {
    oldestFirst.clear();
  }
}
