// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";

contract Timelock is Ownable {
    enum Stage { Unset, Waiting, Ready, Done }

    mapping(bytes32 => uint256) readyAt;

    function schedule(address[] calldata targets, bytes[] calldata calls) external onlyOwner {
        readyAt[keccak256(abi.encode(targets, calls))] = block.timestamp + 2 days;
    }

    function stageOf(bytes32 id) public view returns (Stage) {
        if (readyAt[id] == 0) return Stage.Unset;
        if (readyAt[id] == 1) return Stage.Done;
        return readyAt[id] > block.timestamp ? Stage.Waiting : Stage.Ready;
    }

    function execute(address[] calldata targets, bytes[] calldata calls) external {
        bytes32 id = keccak256(abi.encode(targets, calls));
        require((1 << uint8(stageOf(id))) & (1 << uint8(Stage.Ready)) != 0);
        readyAt[id] = 1;
        for (uint256 i; i < targets.length; ++i) Address.functionCall(targets[i], calls[i]);
    }
}

contract WalletModule {
    using SafeERC20 for IERC20;

    address immutable self = address(this);

    function swap(IERC20 token, uint256 amount, address exchange, bytes calldata data) external {
        require(address(this) != self, "only by delegatecall");
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(exchange, amount);
        Address.functionCall(exchange, data); // want arbitrary-call note
    }
}

contract Aggregator {
    using SafeERC20 for IERC20;

    function swap(IERC20 token, uint256 amount, address exchange, bytes calldata data) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(exchange, amount);
        Address.functionCall(exchange, data); // want arbitrary-call
    }
}
