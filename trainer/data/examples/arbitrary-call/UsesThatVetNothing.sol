// SPDX-License-Identifier: MIT
// A hash that is only a selector, a report after the call, and a list of something else leave the target free.
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

interface IBridge {
    function send(uint256 chain, bytes calldata message) external;
}

interface IPolicy {
    function enforce(bytes calldata action) external;
}

contract CrossChainRouter {
    struct Step { address target; bytes data; }

    IBridge bridge;
    IPolicy policy;

    function pay(IERC20 token, address to, uint256 amount) external { require(token.transferFrom(msg.sender, to, amount)); }

    function callByName(address target, string calldata signature, bytes calldata data) external {
        (bool ok, ) = target.call(abi.encodePacked(bytes4(keccak256(bytes(signature))), data)); // want arbitrary-call
        require(ok);
    }

    function callAndReport(Step calldata step, uint256 chain) external {
        (bool ok, ) = step.target.call(step.data); // want arbitrary-call
        require(ok);
        bridge.send(chain, abi.encode(step));
    }

    function callIfAllowed(Step calldata step) external {
        policy.enforce(abi.encode(step));
        (bool ok, ) = step.target.call(step.data);
        require(ok);
    }
}

contract Reserve {
    address admin = msg.sender;
    mapping(address => bool) borrowers;

    function admit(address borrower) external {
        require(msg.sender == admin);
        borrowers[borrower] = true;
    }

    function lend(IERC20 token, uint256 amount) external {
        require(borrowers[msg.sender]);
        require(token.transfer(msg.sender, amount));
    }
}

contract Leverage {
    address admin = msg.sender;
    uint256 fee;

    function setFee(uint256 newFee) external {
        require(msg.sender == admin);
        fee = newFee;
    }

    function open(Reserve reserve, IERC20 token, uint256 amount, address exchange, bytes calldata data) external {
        reserve.lend(token, amount - fee);
        (bool ok, ) = exchange.call(data); // want arbitrary-call
        require(ok);
    }
}

contract ReserveRouter {
    address admin = msg.sender;
    Reserve reserve;
    mapping(address => bool) exchanges;

    function configure(Reserve newReserve, address exchange) external {
        require(msg.sender == admin);
        reserve = newReserve;
        exchanges[exchange] = true;
    }

    function swap(IERC20 token, uint256 amount, address exchange, bytes calldata data) external {
        _gather(token, amount);
        (bool ok, ) = exchange.call(data); // want arbitrary-call
        require(ok);
    }

    function swapListed(IERC20 token, uint256 amount, address exchange, bytes calldata data) external {
        require(exchanges[exchange]);
        _gather(token, amount);
        (bool ok, ) = exchange.call(data); // want arbitrary-call note
        require(ok);
    }

    function _gather(IERC20 token, uint256 amount) private {
        require(token.transferFrom(msg.sender, address(reserve), amount));
        reserve.lend(token, amount);
    }
}
