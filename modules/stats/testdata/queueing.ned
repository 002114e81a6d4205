// An M/M/1 queue. The three simple modules are Go types of the test.
package queueing;

simple Source {}

simple Queue
{
    parameters:
        @signal[waitingTime](type=simtime_t);
        @statistic[waitingTime](title="time in the queue"; record=count,mean,vector; warmup=1000s);
        @statistic[length](source=queueLength; record=timeavg,max,vector?; warmup=1000s);
}

simple Sink
{
    parameters:
        @statistic[sojourn](source=jobDone.age; record=mean; quantiles=0.5,0.9; warmup=1000s);
}

network MM1
{
    submodules:
        source: Source { interval = exponential(1s); }
        queue: Queue { serviceTime = exponential(0.7s); }
        sink: Sink;
    connections:
        source.out --> queue.in;
        queue.out --> sink.in;
}
