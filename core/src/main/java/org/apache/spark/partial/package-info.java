/** What approximate actions return. Plain values, which depend on nothing in the engine. */
package org.apache.spark.partial;
