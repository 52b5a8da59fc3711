pragma solidity ^0.8.20;

interface IJob { function check(bytes calldata data) external returns (bool); }

contract Jobs {
    address immutable reader;
    address owner = msg.sender;
    IJob job;

    constructor(address nobody) { reader = nobody; }

    function dryRun(bytes calldata data) external returns (bool) {
        require(tx.origin == reader);
        return job.check(data);
    }
    function setJob(IJob next) external {
        require(tx.origin == owner); // want access-control
        job = next;
    }
    function run(address target, bytes calldata data) external {
        require(tx.origin == owner); // want access-control
        (bool ok, ) = target.call(data);
        require(ok);
    }
}
