package dev.firesteel.core.driver;

import dev.firesteel.core.scheduler.JobProperties;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The properties that go with a thread's jobs. A new thread starts with those of its creator. */
public final class LocalProperties {
  // The maps never change, so a child thread and a running job can share one.
  private final InheritableThreadLocal<Map<String, String>> byThread =
      new InheritableThreadLocal<>();

  public Map<String, String> all() {
    Map<String, String> properties = byThread.get();
    return properties == null ? Map.of() : properties;
  }

  /** A null value removes the property. */
  public void set(String key, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(all());
    if (value == null) {
      changed.remove(key);
    } else {
      changed.put(key, value);
    }
    byThread.set(Map.copyOf(changed));
  }

  public Set<String> tags() {
    return new TreeSet<>(JobProperties.tagsOf(all()));
  }

  public static void checkTag(String tag) {
    if (tag == null || tag.isEmpty() || tag.contains(",")) {
      throw new IllegalArgumentException(
          "A job tag cannot be null, empty or contain ',', but is '" + tag + "'.");
    }
  }

  public void setTag(String tag, boolean present) {
    checkTag(tag);
    Set<String> tags = tags();
    if (present) {
      tags.add(tag);
    } else {
      tags.remove(tag);
    }
    set(JobProperties.TAGS, tags.isEmpty() ? null : String.join(",", tags));
  }
}
