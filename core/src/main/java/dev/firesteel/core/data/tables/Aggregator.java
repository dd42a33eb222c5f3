package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.serializer.PureFunctions;
import dev.firesteel.core.data.serializer.RecordSerializer;
import java.io.Serializable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one key become one combiner.
 *
 * @param create makes a combiner of a key's first value
 * @param add folds a further value into a combiner
 * @param merge folds a later combiner into an earlier one
 */
@SuppressWarnings("NullAway") // Users' functions may take and give null.
public record Aggregator<V, C>(
    Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge)
    implements Serializable {

  /** Whether a program cannot tell when its values are folded. */
  boolean isPure(RecordSerializer serializer) {
    PureFunctions functions = serializer.pureFunctions();
    return functions.isPure(create) && functions.isPure(add) && functions.isPure(merge);
  }

  @Nullable C created(@Nullable V value) {
    try {
      return create.call(value);
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private @Nullable C added(@Nullable C combiner, @Nullable V value) {
    try {
      return add.call(combiner, value);
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  /** Takes in what comes next for a key: a value, or a combiner of later values. */
  @SuppressWarnings("unchecked") // The flag says which it is.
  @Nullable C folded(
      boolean isFirst, @Nullable C combiner, @Nullable Object next, boolean isCombiner) {
    if (isCombiner) {
      return isFirst ? (C) next : merged(combiner, (C) next);
    }
    return isFirst ? created((V) next) : added(combiner, (V) next);
  }

  private @Nullable C merged(@Nullable C earlier, @Nullable C later) {
    try {
      return merge.call(earlier, later);
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }
}
