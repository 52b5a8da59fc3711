// SPDX-License-Identifier: MIT
// Another contract, the ether that is sent or a proof bounds an amount, beside twins where it does not.
pragma solidity ^0.8.24;

contract Purse {
    address public immutable game = msg.sender;
    mapping(address => uint256) public chips;
    uint256 public visits;

    function charge(address player, uint256 stake) external {
        require(msg.sender == game);
        require(chips[player] >= stake);
        chips[player] -= stake;
    }

    function note(address, uint256) external {
        visits += 1;
    }
}

contract Table {
    Purse public purse;
    uint256 public pot;
    mapping(address => uint256) public staked;
    mapping(address => uint128) public side;

    function join(uint256 stake) external {
        purse.charge(msg.sender, stake);
        unchecked {
            staked[msg.sender] += stake;
            pot += stake;
        }
    }

    function joinFor(address friend, uint256 stake) external {
        unchecked { staked[friend] += stake; }
        purse.charge(msg.sender, stake);
    }

    function sideBet(uint256 stake) external {
        purse.charge(msg.sender, stake);
        side[msg.sender] += uint128(stake);
    }

    function joinUnpaid(uint256 stake) external {
        purse.note(msg.sender, stake);
        unchecked { staked[msg.sender] += stake; } // want integer-overflow
    }

    function split(address a, address b, uint256 toA, uint256 toB, uint256 toPot) external payable {
        require(msg.value == toA + toB + toPot);
        unchecked {
            staked[a] += toA;
            staked[b] += toB;
            pot += toPot;
        }
    }
}

interface IAttester {
    struct Payment { bytes32 id; uint256 amount; uint256 height; }
    function verify(Payment calldata payment) external view returns (bool);
}

contract Settlements {
    IAttester public attester;
    mapping(bytes32 => bool) public announced;
    uint128 public received;
    uint64 public height;
    uint256 public open;

    function confirm(IAttester.Payment calldata payment) external {
        require(attester.verify(payment));
        received += uint128(payment.amount);
        height = uint64(payment.height);
    }

    function close(uint256 amount, uint256 at) external {
        require(announced[keccak256(abi.encode(amount, at))]);
        unchecked { open -= amount; }
        height = uint64(at);
    }
}
