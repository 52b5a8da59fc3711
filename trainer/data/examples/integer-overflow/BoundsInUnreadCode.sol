// SPDX-License-Identifier: MIT
// The input also goes to trusted code that may refuse it, beside twins in which that code is what the user buys, or is their own.
pragma solidity ^0.8.24;

import {VaultBase} from "@vendor/VaultBase.sol";
import {Limits} from "@vendor/Limits.sol";

interface ICore {
    function retire(address holder, uint256 shares) external;
    function checkLimit(address holder, uint256 shares) external view;
    function verify(bytes32 digest, bytes calldata proof) external view returns (bool);
    function worthOf(uint256 shares) external view returns (uint256);
    function issue(address to, uint256 units) external;
}

contract Queue is VaultBase {
    ICore public core;
    uint128 public pending;
    uint64 public count;
    int256 public flow;
    uint256 public popped;
    mapping(address => uint256) public claims;

    function leave(uint256 shares) external {
        core.retire(msg.sender, shares);
        pending -= uint128(shares);
        flow -= int256(shares);
        claims[msg.sender] += shares;
    }

    function reserve(uint256 shares) external {
        core.checkLimit(msg.sender, shares);
        pending += uint128(shares);
        unchecked { claims[msg.sender] += shares; }
    }

    function reserveWith(ICore checker, uint256 shares) external {
        checker.checkLimit(msg.sender, shares);
        unchecked { claims[msg.sender] -= shares; } // want integer-overflow
    }

    function withdraw(uint256 assets) external {
        unchecked { claims[msg.sender] -= assets; } // want integer-overflow note
        pending -= uint128(assets);
        _withdrawAssets(msg.sender, assets);
    }

    function withdrawAndTell(uint256 assets) external {
        unchecked { claims[msg.sender] -= assets; } // want integer-overflow note
        core.retire(msg.sender, assets);
        payable(msg.sender).transfer(assets);
    }

    function withdrawAtRate(uint256 shares) external {
        unchecked { claims[msg.sender] -= shares; } // want integer-overflow
        payable(msg.sender).transfer(core.worthOf(shares));
    }

    function enter(uint256 assets) external {
        Limits.enforce(msg.sender, assets);
        flow += int256(assets);
        unchecked { popped += assets; }
    }

    function finalise(uint256 messages, bytes calldata proof) external {
        require(core.verify(keccak256(abi.encode(popped, messages)), proof));
        count = uint64(messages);
        unchecked { popped += messages; }
    }

    function buy(uint256 units) external payable {
        require(msg.value == uint256(uint32(units)) * 1 gwei); // want integer-overflow
        core.issue(msg.sender, units);
    }
}

contract Store {
    address public immutable desk = msg.sender;
    mapping(address => uint256) public loose;
    mapping(address => uint256) public locked;

    function take(address holder, uint256 amount) external {
        require(msg.sender == desk && amount <= loose[holder] + locked[holder]);
        uint256 first = amount < loose[holder] ? amount : loose[holder];
        loose[holder] -= first;
        locked[holder] -= amount - first;
    }

    function record(address holder, uint256 amount) external {
        require(msg.sender == desk);
        locked[holder] = amount;
    }
}

contract Desk {
    Store public store;
    mapping(address => int256) public tracked;

    function burn(uint256 amount) external {
        tracked[msg.sender] -= int256(amount);
        store.take(msg.sender, amount);
    }

    function burnOnRecord(uint256 amount) external {
        tracked[msg.sender] -= int256(amount); // want integer-overflow
        store.record(msg.sender, amount);
    }
}

contract BehindUnreadModifiers is VaultBase {
    uint256 public total;
    int256 public net;
    mapping(address => uint128) public cooling;
    mapping(address => uint256) public held;

    function cool(uint256 amount) external withinLimits(amount) {
        cooling[msg.sender] = uint128(amount); // want integer-overflow note
        total += amount;
    }

    function coolMore(uint256 amount) external withinLimits(amount) {
        cooling[msg.sender] += uint128(amount); // want integer-overflow note
        held[msg.sender] += amount;
    }

    function report(uint256 loss) external restrictedToStrategy {
        net -= int256(loss); // want integer-overflow note
    }

    function credit(address to, uint256 amount) external restrictedToStrategy {
        unchecked { held[to] += amount; } // want integer-overflow note
    }
}
