// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {AllowList, Governance, PoolChecks} from "@exchange/core/Libraries.sol";

interface IVault {
    function asset() external view returns (IERC20);
    function deposit(uint256 amount, address to) external returns (uint256);
    function release(address user) external returns (uint256);
}

contract Exchange is Ownable {
    using SafeERC20 for IERC20;

    address factory;
    IERC20 usd;
    mapping(address => uint256) balances;
    mapping(address => uint256) flags;
    mapping(IVault => mapping(address => uint256)) shares;

    function setFlags(address spender, uint256 value) external onlyOwner { flags[spender] = value; }

    function deposit(uint256 amount) external {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
    }

    function run(address target, bytes calldata data) external {
        Address.functionCall(target, data); // want arbitrary-call
    }

    function runListed(address target, bytes calldata data) external {
        AllowList.mustHold(target, data);
        Address.functionCall(target, data);
    }

    function runGoverned(address target, bytes calldata data) external {
        Governance.checkProposal(factory, msg.sender, msg.data);
        Address.functionCall(target, data);
    }

    function poolMintCallback(uint256 amount, bytes calldata data) external {
        (IERC20 token, address other, address payer) = abi.decode(data, (IERC20, address, address));
        PoolChecks.verifyCallback(factory, token, other);
        token.safeTransferFrom(payer, msg.sender, amount);
    }

    function rangeMintCallback(uint256 amount, bytes calldata data) external {
        (IERC20 token, address payer) = abi.decode(data, (IERC20, address));
        token.safeTransferFrom(payer, msg.sender, amount); // want arbitrary-call
    }

    function allowFlagged(address spender, uint256 amount) external {
        require((flags[spender] >> 1) % 2 != 0);
        usd.forceApprove(spender, amount);
    }

    function wrap(IVault vault, uint256 amount) external {
        IERC20 asset = vault.asset();
        asset.safeTransferFrom(msg.sender, address(this), amount);
        asset.forceApprove(address(vault), amount);
        shares[vault][msg.sender] += vault.deposit(amount, address(this));
    }

    function depositAndApprove(address spender, uint256 amount) external {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
        usd.forceApprove(spender, amount); // want arbitrary-call
    }

    function migrate(IVault old) external {
        uint256 amount = old.release(msg.sender);
        usd.safeTransferFrom(address(old), address(this), amount);
        balances[msg.sender] += amount;
    }
}
