package org.apache.spark;

import dev.firesteel.core.executor.RunningTask;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import java.io.Serializable;
import scala.Function1;
import scala.Function2;
import scala.Product2;
import scala.Tuple2;
import scala.collection.Iterator;

/** How the values of one key become one combiner. */
public record Aggregator<K, V, C>(
    Function1<V, C> createCombiner,
    Function2<C, V, C> mergeValue,
    Function2<C, C, C> mergeCombiners)
    implements Serializable {

  /** In a task: gives each key once, and spills if it has to. */
  public Iterator<Tuple2<K, C>> combineValuesByKey(
      Iterator<? extends Product2<K, V>> pairs, TaskContext context) {
    RunningTask task = (RunningTask) context;
    Iterator<Tuple2<K, V>> tuples = pairs.map(pair -> new Tuple2<>(pair._1(), pair._2()));
    return ScalaCollections.toScala(
        task.env()
            .taskServices()
            .keyed()
            .combine(
                ScalaCollections.toJava(tuples),
                new dev.firesteel.core.data.tables.Aggregator<>(
                    ScalaFunctions.unary(createCombiner),
                    ScalaFunctions.binary(mergeValue),
                    ScalaFunctions.binary(mergeCombiners)),
                task));
  }

  public Iterator<Tuple2<K, C>> combineCombinersByKey(
      Iterator<? extends Product2<K, C>> pairs, TaskContext context) {
    return new Aggregator<K, C, C>(first -> first, mergeCombiners, mergeCombiners)
        .combineValuesByKey(pairs, context);
  }
}
