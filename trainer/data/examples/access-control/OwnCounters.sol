pragma solidity ^0.8.20;

// Raising one's own counter only cancels one's own orders, however the key is built.
contract PackedRounds {
    mapping(uint256 => uint256) rounds;

    function next(uint32 book) external { skip(book, 1); }

    function skip(uint32 book, uint256 steps) public {
        require(steps < 1000);
        rounds[uint256(uint160(msg.sender)) << 32 | book] += steps;
    }

    function roundOf(address trader, uint32 book) external view returns (uint256) {
        return rounds[uint256(uint160(trader)) << 32 | book];
    }
}

contract HashedSequences {
    mapping(bytes32 => uint256) sequence;

    function cancelOne(uint256 lane) external { sequence[keccak256(abi.encode(msg.sender, lane))]++; }

    function cancelMany(uint256 lane, uint64 count) external { sequence[keccak256(abi.encode(msg.sender, lane))] += count; }

    function isCurrent(address signer, uint256 lane, uint256 number) external view returns (bool) {
        return sequence[keccak256(abi.encode(signer, lane))] == number;
    }
}
