pragma solidity ^0.8.24;

// What takes ether refuses to run inside a batch.
contract Ledger {
    bool transient inBatch;
    mapping(address => uint256) credit;

    function multicall(bytes[] calldata steps) external payable {
        inBatch = true;
        for (uint256 i; i < steps.length; i++) {
            (bool ok, ) = address(this).delegatecall(steps[i]);
            require(ok);
        }
        inBatch = false;
    }
    function topUp() external payable { require(!inBatch); credit[msg.sender] += msg.value; }
}

// One function has forgotten to.
contract LooseLedger {
    bool transient inBatch;
    mapping(address => uint256) credit;

    function multicall(bytes[] calldata steps) external payable {
        inBatch = true;
        for (uint256 i; i < steps.length; i++) {
            (bool ok, ) = address(this).delegatecall(steps[i]); // want delegatecall
            require(ok);
        }
        inBatch = false;
    }
    function topUp() external payable { require(!inBatch); credit[msg.sender] += msg.value; }
    function topUpFor(address who) external payable { credit[who] += msg.value; }
}
