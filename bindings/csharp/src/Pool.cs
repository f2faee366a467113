namespace Surefoot;

public partial class Pool
{
    /// <summary><c>threads</c> includes the calling thread; 0 means one for each core.</summary>
    public Pool(int threads = 0) : this(pointer: Native.sft_pool_create(Check.Count(threads, nameof(threads)))) { }
}
