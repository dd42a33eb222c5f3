package dev.firesteel.core.plan.lineage;

import java.io.Serializable;

/**
 * A step that looks at one record at a time. A run of them is fused into an {@link ElementLoop}.
 */
record ElementStep(Kind kind, Serializable function) implements Serializable {
  enum Kind {
    MAP,
    FILTER,
    FLAT_MAP
  }
}
