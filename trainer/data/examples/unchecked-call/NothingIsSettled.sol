// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";

interface IMarket {
    function spend(address token, uint256 most, address user) external returns (uint256 used);
    function check(address token) external view;
}

contract Inbox is Ownable {
    mapping(bytes32 => bool) pending;

    function anchor(bytes32 message) external onlyOwner { pending[message] = true; }

    function deliver(address payable to, uint256 fee, uint256 value) external {
        uint256 gasAtStart = gasleft();
        _take(keccak256(abi.encode(to, fee, value)));
        (bool ok, ) = to.call{value: value}("");
        require(ok);
        uint256 cost = (gasAtStart - gasleft()) * tx.gasprice;
        payable(msg.sender).send(cost); // want unchecked-call note
        to.send(fee - cost); // want unchecked-call note
    }

    function deliverUnchecked(address payable to, uint256 value) external {
        _take(keccak256(abi.encode(to, value)));
        to.call{value: value}(""); // want unchecked-call
    }

    function _take(bytes32 message) private {
        require(pending[message]);
        delete pending[message];
    }
}

contract Treasury is Ownable {
    address signer;
    uint256 nonce;
    mapping(IERC20 => uint256) public totalSent;
    mapping(IERC20 => uint256) public lastSent;
    mapping(IERC20 => mapping(address => uint256)) granted;
    mapping(IERC20 => mapping(address => uint256)) drawn;

    function send(IERC20 token, address to, uint256 amount) external onlyOwner {
        totalSent[token] += amount;
        lastSent[token] = block.timestamp;
        token.transfer(to, amount); // want unchecked-call note
    }

    function sendSigned(IERC20 token, address to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(block.chainid, this, token, to, amount, nonce++)), v, r, s) == signer);
        token.transfer(to, amount); // want unchecked-call note
    }

    function grant(IERC20 token, address to, uint256 amount) external onlyOwner { granted[token][to] += amount; }

    function draw(IERC20 token, uint256 amount) external {
        drawn[token][msg.sender] += amount;
        require(drawn[token][msg.sender] <= granted[token][msg.sender]);
        token.transfer(msg.sender, amount); // want unchecked-call
    }
}

contract Desk {
    IMarket market;
    mapping(IERC20 => mapping(address => uint256)) position;

    function open(IERC20 token, uint256 most) external {
        require(token.transferFrom(msg.sender, address(this), most));
        token.approve(address(market), most);
        uint256 used = market.spend(address(token), most, msg.sender);
        position[token][msg.sender] += used;
        token.transfer(msg.sender, most - used); // want unchecked-call note
    }

    function close(IERC20 token, uint256 amount, bool strict) external {
        position[token][msg.sender] -= amount;
        if (strict) require(token.transfer(msg.sender, amount));
        else token.transfer(msg.sender, amount); // want unchecked-call
    }
}

contract Router is Ownable {
    IMarket market;

    function allow(IERC20 token) external onlyOwner { token.approve(address(market), type(uint256).max); }

    function spend(IERC20 token, uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        market.spend(address(token), amount, msg.sender);
    }

    function spendAndReturnDust(IERC20 token, uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        market.spend(address(token), amount, msg.sender);
        token.transfer(msg.sender, token.balanceOf(address(this))); // want unchecked-call note
    }
}

library Tokens {
    function pull(address token, uint256 amount) internal {
        (bool ok, bytes memory answer) = token.call(abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(ok && (answer.length == 0 || abi.decode(answer, (bool))));
    }
}

contract Campaigns {
    struct Campaign { address token; uint256 funds; uint256 supply; }

    IMarket market;
    Campaign[] measured;
    Campaign[] unmeasured;
    mapping(address => mapping(address => uint256)) held;

    function openMeasured(address token) external { measured.push(Campaign(token, 0, IERC20(token).totalSupply())); }

    function fundMeasured(uint256 id, uint256 amount) external {
        Tokens.pull(measured[id].token, amount);
        measured[id].funds += amount;
    }

    function open(address token) external { unmeasured.push(Campaign(token, 0, 0)); }

    function fund(uint256 id, uint256 amount) external {
        Tokens.pull(unmeasured[id].token, amount); // want unchecked-call
        unmeasured[id].funds += amount;
    }

    function depositChecked(address token, uint256 amount) external {
        market.check(token);
        Tokens.pull(token, amount);
        held[token][msg.sender] += amount;
    }

    function deposit(address token, uint256 amount) external {
        Tokens.pull(token, amount); // want unchecked-call
        held[token][msg.sender] += amount;
    }
}

contract Positions is Ownable {
    mapping(address => bool) pools;
    mapping(IERC20 => mapping(address => uint256)) invested;

    function addPool(address pool) external onlyOwner { pools[pool] = true; }

    function uniswapV3MintCallback(uint256 amount, uint256, bytes calldata data) external {
        require(pools[msg.sender]);
        (IERC20 token, address payer) = abi.decode(data, (IERC20, address));
        invested[token][payer] += amount;
        token.transferFrom(payer, msg.sender, amount); // want unchecked-call note
    }
}
