package dev.firesteel.core.keyed;

import java.io.Serializable;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;

/**
 * How the values of one key become one combiner.
 *
 * @param create makes a combiner of a key's first value
 * @param add folds a further value into a combiner
 * @param merge folds a later combiner into an earlier one
 */
public record Aggregator<V, C>(
    Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge)
    implements Serializable {}
